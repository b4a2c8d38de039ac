"""What calls a member back: the inbox, private messages, mail and pushes."""
