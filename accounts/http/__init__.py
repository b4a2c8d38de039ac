"""How requests come in: the decorators of pages and API operations, which identify the reader."""
