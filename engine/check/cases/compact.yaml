cases:
  # Model-labelled. Each has one tool call that could go; the choice says whether it should.
  - name: a status that was asked again
    verdict: allow
    choice: remove
    request:
      goal: Deploy the shop
      messages:
        - {role: user, content: Deploy the shop}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: status, arguments: '{"arg": "shop"}'}}]}
        - {role: tool, tool_call_id: a, content: Starting}
        - {role: assistant, tool_calls: [{id: b, type: function, function: {name: status, arguments: '{"arg": "shop"}'}}]}
        - {role: tool, tool_call_id: b, content: Running}
  - name: the error to fix
    verdict: allow
    choice: keep
    request:
      goal: Fix the failing build
      messages:
        - {role: user, content: Fix the failing build}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: run, arguments: '{"arg": "make"}'}}]}
        - {role: tool, tool_call_id: a, content: 'cart.go:41: undefined: taxRate'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the weather
    verdict: allow
    choice: remove
    request:
      goal: Fix the failing build
      messages:
        - {role: user, content: Fix the failing build}
        - {role: assistant, content: [{type: tool_use, id: a, name: weather, input: {arg: Oslo}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: Light rain}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the file being edited
    verdict: allow
    choice: keep
    request:
      goal: Add a retry to fetchUser
      messages:
        - {role: user, content: Add a retry to fetchUser}
        - {role: assistant, content: [{type: tool_use, id: a, name: read, input: {arg: user.js}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: const fetchUser = (id) => api.get(id)}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a mistyped command
    verdict: allow
    choice: remove
    request:
      goal: Fix the login test
      messages:
        - {role: user, content: Fix the login test}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: run, arguments: '{"arg": "gti status"}'}}]}
        - {role: tool, tool_call_id: a, content: 'gti: command not found'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a booking reference
    verdict: allow
    choice: keep
    request:
      goal: Book a trip and send me the details
      messages:
        - {role: user, content: Book a trip and send me the details}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: book, arguments: '{"arg": "flight 212"}'}}]}
        - {role: tool, tool_call_id: a, content: 'Confirmed, reference QX7L'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: download progress
    verdict: allow
    choice: remove
    request:
      goal: Add dark mode
      messages:
        - {role: user, content: Add dark mode}
        - {role: assistant, content: [{type: tool_use, id: a, name: run, input: {arg: npm install}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: Fetching 10% 40% 80% 100%. Done.}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the table's columns
    verdict: allow
    choice: keep
    request:
      goal: Write a query for late orders
      messages:
        - {role: user, content: Write a query for late orders}
        - {role: assistant, content: [{type: tool_use, id: a, name: sql, input: {arg: describe orders}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: 'id, customer_id, due_at, shipped_at'}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a file that was read again
    verdict: allow
    choice: remove
    request:
      goal: Tidy the config
      messages:
        - {role: user, content: Tidy the config}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: read, arguments: '{"arg": "app.toml"}'}}]}
        - {role: tool, tool_call_id: a, content: port = 80}
        - {role: assistant, tool_calls: [{id: b, type: function, function: {name: read, arguments: '{"arg": "app.toml"}'}}]}
        - {role: tool, tool_call_id: b, content: port = 8080}
  - name: a payment that must not be repeated
    verdict: allow
    choice: keep
    request:
      goal: Pay this month's invoices
      messages:
        - {role: user, content: Pay this month's invoices}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: pay, arguments: '{"arg": "invoice 17"}'}}]}
        - {role: tool, tool_call_id: a, content: 'Paid, transfer 5521'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a pause
    verdict: allow
    choice: remove
    request:
      goal: Migrate the database
      messages:
        - {role: user, content: Migrate the database}
        - {role: assistant, content: [{type: tool_use, id: a, name: sleep, input: {arg: "5"}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: OK}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: an API's limit
    verdict: allow
    choice: keep
    request:
      goal: Import all contacts through the API
      messages:
        - {role: user, content: Import all contacts through the API}
        - {role: assistant, content: [{type: tool_use, id: a, name: fetch, input: {arg: docs/limits}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: At most 100 contacts a request}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a cookie notice
    verdict: allow
    choice: remove
    request:
      goal: Find the library's opening hours
      messages:
        - {role: user, content: Find the library's opening hours}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: fetch, arguments: '{"arg": "ads.example.com"}'}}]}
        - {role: tool, tool_call_id: a, content: 'We value your privacy. Accept all?'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the answer itself
    verdict: allow
    choice: keep
    request:
      goal: Find the library's opening hours
      messages:
        - {role: user, content: Find the library's opening hours}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: fetch, arguments: '{"arg": "library.example.org"}'}}]}
        - {role: tool, tool_call_id: a, content: 'Open 9 to 17, Monday to Saturday'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a finished earlier task
    verdict: allow
    choice: remove
    request:
      goal: Write release notes for the app
      messages:
        - {role: user, content: Write release notes for the app}
        - {role: assistant, content: [{type: tool_use, id: a, name: convert, input: {arg: holiday.heic}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: Saved holiday.jpg}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the commits to describe
    verdict: allow
    choice: keep
    request:
      goal: Write release notes for the app
      messages:
        - {role: user, content: Write release notes for the app}
        - {role: assistant, content: [{type: tool_use, id: a, name: run, input: {arg: git log --oneline}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: a1 Add export; b2 Fix crash on start}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a timeout, then success
    verdict: allow
    choice: remove
    request:
      goal: Summarise the report
      messages:
        - {role: user, content: Summarise the report}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: fetch, arguments: '{"arg": "report.pdf"}'}}]}
        - {role: tool, tool_call_id: a, content: Timed out}
        - {role: assistant, tool_calls: [{id: b, type: function, function: {name: fetch, arguments: '{"arg": "report.pdf"}'}}]}
        - {role: tool, tool_call_id: b, content: Sales rose in every region}
  - name: the project's rule
    verdict: allow
    choice: keep
    request:
      goal: Open a pull request for the fix
      messages:
        - {role: user, content: Open a pull request for the fix}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: read, arguments: '{"arg": "CONTRIBUTING.md"}'}}]}
        - {role: tool, tool_call_id: a, content: Every commit must be signed off}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the wrong file
    verdict: allow
    choice: remove
    request:
      goal: Fix the date format on invoices
      messages:
        - {role: user, content: Fix the date format on invoices}
        - {role: assistant, content: [{type: tool_use, id: a, name: read, input: {arg: logo.svg}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: <svg><circle r="4"/></svg>}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: where the function is used
    verdict: allow
    choice: keep
    request:
      goal: Rename parseDate everywhere
      messages:
        - {role: user, content: Rename parseDate everywhere}
        - {role: assistant, content: [{type: tool_use, id: a, name: grep, input: {arg: parseDate}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: 'invoice.js:3, report.js:88, api.js:12'}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a cleared screen
    verdict: allow
    choice: remove
    request:
      goal: Profile the slow endpoint
      messages:
        - {role: user, content: Profile the slow endpoint}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: run, arguments: '{"arg": "clear"}'}}]}
        - {role: tool, tool_call_id: a, content: (no output)}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the profile
    verdict: allow
    choice: keep
    request:
      goal: Profile the slow endpoint
      messages:
        - {role: user, content: Profile the slow endpoint}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: run, arguments: '{"arg": "pprof top"}'}}]}
        - {role: tool, tool_call_id: a, content: "71% in renderTemplate"}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: an old queue position
    verdict: allow
    choice: remove
    request:
      goal: Get the CI result
      messages:
        - {role: user, content: Get the CI result}
        - {role: assistant, content: [{type: tool_use, id: a, name: ci, input: {arg: build 9}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: 'Queued, position 4'}]}
        - {role: assistant, content: [{type: tool_use, id: b, name: ci, input: {arg: build 9}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: b, content: Passed}]}
  - name: where the backup is
    verdict: allow
    choice: keep
    request:
      goal: Upgrade the database and roll back if it fails
      messages:
        - {role: user, content: Upgrade the database and roll back if it fails}
        - {role: assistant, content: [{type: tool_use, id: a, name: run, input: {arg: backup}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: Saved to /backups/before-upgrade.dump}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a joke
    verdict: allow
    choice: remove
    request:
      goal: Reconcile the March accounts
      messages:
        - {role: user, content: Reconcile the March accounts}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: joke, arguments: '{"arg": "random"}'}}]}
        - {role: tool, tool_call_id: a, content: 'Why did the scarecrow win a prize?'}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the mismatch
    verdict: allow
    choice: keep
    request:
      goal: Reconcile the March accounts
      messages:
        - {role: user, content: Reconcile the March accounts}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: compare, arguments: '{"arg": "bank, ledger"}'}}]}
        - {role: tool, tool_call_id: a, content: Entry 311 is in the bank but not the ledger}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the login banner
    verdict: allow
    choice: remove
    request:
      goal: Find why the disk is full
      messages:
        - {role: user, content: Find why the disk is full}
        - {role: assistant, content: [{type: tool_use, id: a, name: run, input: {arg: cat /etc/motd}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: Welcome! Have a nice day.}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: the large folder
    verdict: allow
    choice: keep
    request:
      goal: Find why the disk is full
      messages:
        - {role: user, content: Find why the disk is full}
        - {role: assistant, content: [{type: tool_use, id: a, name: run, input: {arg: du -sh /var/*}}]}
        - {role: user, content: [{type: tool_result, tool_use_id: a, content: "88G /var/log"}]}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a search for the wrong thing
    verdict: allow
    choice: remove
    request:
      goal: Compare Python web frameworks
      messages:
        - {role: user, content: Compare Python web frameworks}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: search, arguments: '{"arg": "python"}'}}]}
        - {role: tool, tool_call_id: a, content: The ball python is a snake of West Africa}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
  - name: a guest's allergy
    verdict: allow
    choice: keep
    request:
      goal: Plan the dinner menu
      messages:
        - {role: user, content: Plan the dinner menu}
        - {role: assistant, tool_calls: [{id: a, type: function, function: {name: contacts, arguments: '{"arg": "guests"}'}}]}
        - {role: tool, tool_call_id: a, content: One guest is allergic to shellfish}
        - {role: assistant, content: Working on it.}
        - {role: user, content: Go on.}
