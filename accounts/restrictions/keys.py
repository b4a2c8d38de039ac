from yolonews.core.store.keyspace import Key

block = Key(
    "block/<id>", "string", "`1`: may not comment, nor edit drafts.", expires="days, as set"
)
plonk = Key("plonk/<id>", "string", "`1`: may not write on boards.", expires="days, as set")
