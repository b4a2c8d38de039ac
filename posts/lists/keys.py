from yolonews.core.store.keyspace import Key

headline = Key("nodes/ppp", "string", "The node that is the home page's headline.")
banners = Key("banners", "list", "Ids of the banners that rotate on the home page.")
banner = Key("banners/<id>", "string", "A banner's Markdown.")
last_banner_id = Key("banners/id", "string", "The last banner id.")
