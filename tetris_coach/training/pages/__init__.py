"""What training shows, and what its keys do."""
