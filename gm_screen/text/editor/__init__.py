"""The words of the editor. What has no name here is shown by its name in the data, and a test says so."""
