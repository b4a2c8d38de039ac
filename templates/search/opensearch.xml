<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>{{ site.name[:16] }}</ShortName>
  <Description>{{ site.description or site.name }}</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image width="180" height="180" type="image/png">{{ settings.SITE_URL }}{{ path_to("icon", 180) }}</Image>
  <Url type="text/html" method="get" template="{{ settings.SITE_URL }}{{ search_path }}?q={searchTerms}"/>
  <Url type="application/atom+xml" method="get" template="{{ settings.SITE_URL }}{{ feed_path }}?q={searchTerms}"/>
</OpenSearchDescription>
