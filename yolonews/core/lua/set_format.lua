#!lua flags=allow-oom
-- Records the stored format, even on a full Redis: that must not keep a site from starting. args: version
call('SET', keys.schema_version(), args.version)
