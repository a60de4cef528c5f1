name: autoSummon
version: 1
description: Chooses the bot, if any, that could help with a message.
verdicts: [suggest, silence]

questions:
  auto_summon:
    type: choice
    instructions: Which of the room's bots is clearly suited to help with this message?
    criteria:
      # Each of the room's bots takes the place of this option, under its handle.
      bot: A bot with no description. Judge it by its handle.
      silence: None of these bots, or the message needs no help.
