"""Import, export, backups and the checking of campaign files."""
