name: Report

on:
  schedule:
    - cron: "17 20 * * 0" # Monday, 05:17 in Korea
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: report

jobs:
  regenerate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make regenerate
      - name: Publish the report
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: output/publish/
          if-no-files-found: error
