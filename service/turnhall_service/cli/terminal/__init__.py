"""The terminal game. It is an ordinary client of the service, and names no game.

`joining` gets into a match on a `server`. Then `game_loop` follows it as a `live_match`, shows it
through the `printer`, and hands each line from the `keyboard` to the `interpreter`.
`hot_seat` says who has a shared keyboard, and `forms` helps to fill one of a game's forms in.
`users` gets a credential, and lists the matches of the user whom it stands for.
`operator_key` says when that key is sent.
"""
