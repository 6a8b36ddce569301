"""A batch pipeline over the episodic memory that Soar agents record. The library is `epmill.pipeline`."""
