name: shouldRespond
version: 1
description: Decides whether a bot that nobody mentioned should answer a message.
verdicts: [speak, silence]

questions:
  should_respond:
    type: choice
    instructions: Nobody mentioned a bot in this message. Should one of the room's bots answer it all the same?
    criteria:
      silence: People are talking to each other, making small talk, or already have what they need.
      speak: The message asks for help or information that a bot can give, and an answer would be welcome.
