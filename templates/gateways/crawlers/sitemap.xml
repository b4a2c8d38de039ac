<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ settings.SITE_URL }}{{ path_to("top") }}</loc></url>
{% for path, changed in posts %}
<url><loc>{{ settings.SITE_URL }}{{ path }}</loc><lastmod>{{ (changed|as_datetime).date() }}</lastmod></url>
{% endfor %}
</urlset>
