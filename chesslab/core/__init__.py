"""Boards, pieces, results and limits: what every other part is built on."""
