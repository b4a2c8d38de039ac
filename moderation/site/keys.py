from yolonews.core.store.keyspace import Key

about_page = Key("site.about", "string", "The about page's Markdown.")
logo_image = Key("logo/image", "hash", "`type`, and `data` in Base64.")
site_stylesheet = Key("site.stylesheet", "string", "The admins' CSS.")
site_texts = Key(
    "site.texts", "hash", "Markdown: `rules`, and translations such as `about:fr` and `rules:fr`."
)
