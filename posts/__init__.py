"""All that is published and discussed: links, diaries, articles and polls."""
