"""The wording of each message code, one table a subject."""
