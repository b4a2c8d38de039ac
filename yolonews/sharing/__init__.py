"""How the site looks elsewhere: in a link's preview, and on a phone's home screen."""
