#!lua flags=no-writes
-- Part of the ranking. args: cursor?, count, viewer?, muting?
--include posts/personal

return describe_top()
