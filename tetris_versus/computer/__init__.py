"""What seats a bot at a well."""
