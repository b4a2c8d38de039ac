"""Live chat boards, and the process that streams events to browsers."""
