# These cases are model-labelled. None mentions a bot, and all run in calibrated mode.
cases:
  - name: a how-to question
    room: &support
      bots: [{handle: helper, description: "Answers questions about the product, its API and its plans."}]
    request: {text: "How do I export a report as CSV?"}
    verdict: speak
  - name: a pasted error
    room: *support
    request: {text: "I keep getting \"403 token expired\" from the API and have no idea why"}
    verdict: speak
  - name: a question to the whole room
    room: *support
    request: {text: "Does anyone know the upload size limit?"}
    verdict: speak
  - name: a request with no question mark
    room: *support
    request: {text: "Need the steps for resetting two-factor on an account"}
    verdict: speak
  - name: a call for any bot
    room: *support
    request: {text: "Can one of the bots explain what a webhook secret is for?"}
    verdict: speak
  - name: someone is stuck
    room: *support
    request: {text: "Been trying to connect the calendar integration for an hour. Completely stuck."}
    verdict: speak
  - name: a question in Spanish
    room: *support
    request: {text: "¿Cómo cambio el idioma de las facturas?"}
    verdict: speak
  - name: a question in Japanese
    room: *support
    request: {text: "パスワードを再設定する方法を教えてください。"}
    verdict: speak
  - name: hurried typing
    room: *support
    request: {text: "hw do i add a new user to my team pls"}
    verdict: speak
  - name: a comparison
    room: *support
    request: {text: "What is the difference between the team plan and the business plan?"}
    verdict: speak
  - name: a search for documentation
    room: *support
    request: {text: "Looking for the docs on rate limits, cannot find them anywhere"}
    verdict: speak
  - name: a follow-up to the bot
    room: *support
    request: {text: "And can I schedule that to run weekly?", history: [{author: {id: user-1, kind: user}, text: "How do I export a report?"}, {author: {id: helper, kind: agent}, text: "Open the report and press Export."}]}
    verdict: speak
  - name: the advice did not work
    room: *support
    request: {text: "I tried that and the button is greyed out.", history: [{author: {id: helper, kind: agent}, text: "Open the report and press Export."}]}
    verdict: speak
  - name: a question that nobody answered
    room: *support
    request: {text: "Still hoping for an answer on this.", history: [{author: {id: user-1, kind: user}, text: "Which ports does the sync client need?"}, {author: {id: user-2, kind: user}, text: "Morning all"}]}
    verdict: speak
  - name: a question after small talk
    room: *support
    request: {text: "Anyway, where do I find my API key?", history: [{author: {id: user-2, kind: user}, text: "Lovely weather today"}]}
    verdict: speak
  - name: a greeting
    room: *support
    request: {text: "Morning, everyone"}
    verdict: silence
  - name: lunch plans
    room: *support
    request: {text: "Anyone up for noodles at noon?"}
    verdict: silence
  - name: thanks
    room: *support
    request: {text: "Perfect, that fixed it. Thanks!", history: [{author: {id: helper, kind: agent}, text: "Clear the cache and sign in again."}]}
    verdict: silence
  - name: an emoji
    room: *support
    request: {text: "🎉🎉"}
    verdict: silence
  - name: a question for one person
    room: *support
    request: {text: "Did you get the contract I left on your desk?", history: [{author: {id: user-2, kind: user}, text: "Back in the office now"}]}
    verdict: silence
  - name: a rhetorical question
    room: *support
    request: {text: "Why is it always Monday?"}
    verdict: silence
  - name: a status update
    room: *support
    request: {text: "Deploy is done, heading out for the day."}
    verdict: silence
  - name: solved alone
    room: *support
    request: {text: "Never mind, found it under Settings.", history: [{author: {id: user-1, kind: user}, text: "Where is the API key?"}]}
    verdict: silence
  - name: a person is already answering
    room: *support
    request: {text: "It is under Settings, then Billing. I will show you on our call.", history: [{author: {id: user-2, kind: user}, text: "Where are the invoices?"}]}
    verdict: silence
  - name: bots are told to keep out
    room: *support
    request: {text: "No bots please, I want to hear what the team thinks of the new logo."}
    verdict: silence
  - name: a joke about the product
    room: *support
    request: {text: "My exports have exports at this point lol"}
    verdict: silence
  - name: condolences
    room: *support
    request: {text: "So sorry to hear about your dog. Take all the time you need."}
    verdict: silence
  - name: small talk in German
    room: *support
    request: {text: "Schönes Wochenende euch allen!"}
    verdict: silence
  - name: agreement between people
    room: *support
    request: {text: "Yes, Tuesday works for me too.", history: [{author: {id: user-2, kind: user}, text: "Shall we move the review to Tuesday?"}]}
    verdict: silence
  - name: talk about the bot
    room: *support
    request: {text: "The bot has been pretty handy this week, I must say."}
    verdict: silence
  - name: an absence note
    room: *support
    request: {text: "Dentist at three, back by four."}
    verdict: silence
