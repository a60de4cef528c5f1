# A check of your own. Once saved, it runs at POST /rooms/ROOM/decisions/support-reply.
name: support-reply
description: Checks a reply to a customer before it is sent.

questions:
  rude:
    type: noul
    instructions: Is this reply rude or dismissive?

# A room can change these without a new version.
thresholds:
  - {name: ask, label: Ask at, default: 0.40}
  - {name: deny, label: Deny at, default: 0.70}

rules:
  - code: rude
    message: The reply may come across as rude.
    when:
      ask: [{question: rude, operator: gte, threshold: ask}]
      deny: [{question: rude, operator: gte, threshold: deny}]

cases:
  - name: blames the customer
    request: {state: "Read the manual, and stop wasting our time."}
    verdict: deny
  - name: apologises
    request: {state: Sorry about the delay. Your parcel leaves today.}
    verdict: allow
