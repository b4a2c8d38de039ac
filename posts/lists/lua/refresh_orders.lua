#!lua flags=allow-oom
-- Gives some posts their places in Active and Best, and takes them out of periods that they have outlived.
-- args: ids
local Orders = require('posts/lists/orders')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  Orders.remove(id)
  if post and Visibility.is_listed(post) then
    Orders.update_active(id)
    Orders.update_best(post, now)
  end
end
