"""What an agent's rules show of how it uses episodic memory."""
