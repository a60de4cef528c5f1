# These cases are model-labelled. choice is the bot that should be suggested.
cases:
  - name: a double charge
    room: &company
      bots:
        - {handle: billing, description: "Invoices, payments, refunds and plans."}
        - {handle: deploy, description: "Builds, releases and rollbacks."}
        - {handle: data, description: "SQL, dashboards and product figures."}
        - {handle: people, description: "Leave, benefits and onboarding."}
    request: {text: "I was charged twice for March."}
    verdict: suggest
    choice: billing
  - name: a tax number
    room: *company
    request: {text: "Can our VAT number go on the invoices?"}
    verdict: suggest
    choice: billing
  - name: an expired card
    room: *company
    request: {text: "Our card expired and the renewal bounced."}
    verdict: suggest
    choice: billing
  - name: a refund in Italian
    room: *company
    request: {text: "Vorrei un rimborso per l’ultimo mese."}
    verdict: suggest
    choice: billing
  - name: a failed pipeline
    room: *company
    request: {text: "The release pipeline has been red since this morning."}
    verdict: suggest
    choice: deploy
  - name: a rollback
    room: *company
    request: {text: "We need to go back to yesterday’s version of checkout, fast."}
    verdict: suggest
    choice: deploy
  - name: billing named, but a release meant
    room: *company
    request: {text: "Has the new billing service reached staging yet?"}
    verdict: suggest
    choice: deploy
  - name: known only from the history
    room: *company
    request: {text: "Can we undo it?", history: [{author: {id: user-2, kind: user}, text: "Release 4.2 just went out and errors are climbing."}]}
    verdict: suggest
    choice: deploy
  - name: a slow query
    room: *company
    request: {text: "This join over orders takes forty seconds."}
    verdict: suggest
    choice: data
  - name: a figure
    room: *company
    request: {text: "How many people signed up last week, by country?"}
    verdict: suggest
    choice: data
  - name: a dashboard in Dutch
    room: *company
    request: {text: "Kan iemand een dashboard maken van de actieve gebruikers per maand?"}
    verdict: suggest
    choice: data
  - name: holiday left
    room: *company
    request: {text: "How many days of leave do I have left?"}
    verdict: suggest
    choice: people
  - name: parental leave
    room: *company
    request: {text: "What is our policy on parental leave?"}
    verdict: suggest
    choice: people
  - name: a new colleague
    room: *company
    request: {text: "A designer starts on Monday. What does onboarding involve?"}
    verdict: suggest
    choice: people
  - name: a greeting
    room: *company
    request: {text: "Hi all!"}
    verdict: silence
  - name: lunch
    room: *company
    request: {text: "Pizza or sushi today?"}
    verdict: silence
  - name: a need that no bot covers
    room: *company
    request: {text: "The tap in the second-floor kitchen is leaking."}
    verdict: silence
  - name: a legal question that no bot covers
    room: *company
    request: {text: "Can we register this logo as a trade mark in Brazil?"}
    verdict: silence
  - name: good news about a release
    room: *company
    request: {text: "Release went out smoothly. Nice work, all."}
    verdict: silence
  - name: already solved
    room: *company
    request: {text: "Ignore that, the invoice was in my spam folder."}
    verdict: silence
  - name: a bot’s topic in a figure of speech
    room: *company
    request: {text: "I owe you one, put it on my bill :)"}
    verdict: silence
  - name: holiday small talk
    room: *company
    request: {text: "Had a lovely holiday, the beaches were empty."}
    verdict: silence
  - name: an emoji
    room: *company
    request: {text: "😂"}
    verdict: silence
  - name: people arranging a call
    room: *company
    request: {text: "Call me when you are out of your meeting."}
    verdict: silence
  - name: a rules question in a games club
    room: &club
      bots:
        - {handle: referee, description: Explains the rules of board games.}
        - {handle: bookings, description: Books and cancels tables.}
        - {handle: translator}
    request: {text: "Can a pawn capture en passant two moves later?"}
    verdict: suggest
    choice: referee
  - name: a translation in a games club
    room: *club
    request: {text: "What does \"Zugzwang ist unvermeidlich\" mean in English?"}
    verdict: suggest
    choice: translator
  - name: a booking in a games club
    room: *club
    request: {text: "Is a table free on Friday evening?"}
    verdict: suggest
    choice: bookings
  - name: a cancellation in a games club
    room: *club
    request: {text: "I cannot make my seven o’clock slot, please free it up."}
    verdict: suggest
    choice: bookings
  - name: praise in a games club
    room: *club
    request: {text: "Good game, well played!"}
    verdict: silence
  - name: a payment question with no bot for it
    room: *club
    request: {text: "Why did my bank decline my mortgage payment?"}
    verdict: silence
