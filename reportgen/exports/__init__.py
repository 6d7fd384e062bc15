"""What leaves a study besides the report: the results file, the spreadsheets and the drift check."""
