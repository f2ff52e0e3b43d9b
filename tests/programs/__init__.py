"""Programs in the styles that learners use. Models wrote them: they are no students' work."""
