name: systemOne
version: 1
description: Passes a program's own questions to the room's models. The program decides what the answers mean.
verdicts: [answered, unanswered]
