name: notifyTriage
version: 1
description: Decides from a message's priority whether it is worth a push notification. It asks no model.
verdicts: [skip, push]
