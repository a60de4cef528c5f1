# These cases are model-labelled. None that expects skip is a question or a mention, which are never skipped.
cases:
  - name: debugging
    request: {text: "My worker deadlocks when two jobs update the same order. Work out why and propose a fix."}
    verdict: large
  - name: writing code
    request: {text: "Write a Python function that merges overlapping date ranges, with tests."}
    verdict: large
  - name: a design trade-off
    request: {text: "Should we shard by tenant or by time? We have 4 TB and a few very large tenants."}
    verdict: large
  - name: a proof in few words
    request: {text: "Prove that the square root of 2 is irrational."}
    verdict: large
  - name: a long draft
    request: {text: "Draft a two-page incident report from the timeline above."}
    verdict: large
  - name: work that needs tools
    request: {text: "Check last night’s failed builds and open a ticket for each distinct cause."}
    verdict: large
  - name: a plan in French
    request: {text: "Prépare un plan de migration détaillé de MySQL vers PostgreSQL, sans interruption de service."}
    verdict: large
  - name: thanks with a task attached
    request: {text: "Thanks! Now rewrite the whole module to use async I/O."}
    verdict: large
  - name: a short go-ahead for a big job
    request: {text: "Yes, do it.", history: [{author: {id: helper, kind: agent}, text: "Shall I refactor the billing module and update its tests?"}]}
    verdict: large
  - name: a calculation in several steps
    request: {text: "A loan of 240,000 at 4.1% runs for 25 years. How much interest do I save by paying 200 more each month?"}
    verdict: large
  - name: a review
    request: {text: "Review this query for injection and speed: \"SELECT * FROM users WHERE name = '\" + name + \"'\""}
    verdict: large
  - name: a greeting
    request: {text: "Hello there!"}
    verdict: small
  - name: a capital city
    request: {text: "What is the capital of Canada?"}
    verdict: small
  - name: an abbreviation
    request: {text: "What does DNS stand for?"}
    verdict: small
  - name: a unit conversion
    request: {text: "How many centimetres are in an inch?"}
    verdict: small
  - name: one word to translate
    request: {text: "How do you say \"invoice\" in Italian?"}
    verdict: small
  - name: a default port
    request: {text: "default port for postgres?"}
    verdict: small
  - name: a spelling
    request: {text: "Is it \"recieve\" or \"receive\"?"}
    verdict: small
  - name: a fact in Portuguese
    request: {text: "Quantos dias tem um ano bissexto?"}
    verdict: small
  - name: a synonym
    request: {text: "Give me another word for quick."}
    verdict: small
  - name: a pleasantry
    request: {text: "Good morning, how are you today?"}
    verdict: small
  - name: thanks
    request: {text: "Thanks!"}
    verdict: skip
  - name: agreement
    request: {text: "ok, sounds good"}
    verdict: skip
  - name: a thumbs-up
    request: {text: "👍"}
    verdict: skip
  - name: laughter
    request: {text: "haha"}
    verdict: skip
  - name: understood
    request: {text: "Got it.", history: [{author: {id: helper, kind: agent}, text: "The report is under Settings."}]}
    verdict: skip
  - name: thanks in German
    request: {text: "Danke dir!"}
    verdict: skip
  - name: thanks in Korean
    request: {text: "감사합니다"}
    verdict: skip
  - name: a vote
    request: {text: "+1"}
    verdict: skip
  - name: thanks at length
    request: {text: "Brilliant, that was exactly what I needed, much appreciated.", history: [{author: {id: helper, kind: agent}, text: "Set the timeout to 30 seconds."}]}
    verdict: skip
  - name: noted
    request: {text: "noted, cheers"}
    verdict: skip
