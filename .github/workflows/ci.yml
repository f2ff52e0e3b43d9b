name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # Debian, for its Chromium
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
