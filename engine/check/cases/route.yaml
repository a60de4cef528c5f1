cases:
  # Model-labelled.
  - name: a double charge
    verdict: allow
    choice: billing
    request:
      state: My card was charged twice for the March invoice.
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: a unit conversion
    verdict: allow
    choice: local
    request:
      state: How many centimetres are in 12 inches?
  - name: a greeting
    verdict: allow
    choice: local
    request:
      state: Good morning!
  - name: a spelling fix
    verdict: allow
    choice: local
    request:
      state: 'Fix the spelling: "teh quick borwn fox"'
  - name: a short translation
    verdict: allow
    choice: local
    request:
      state: How do you say "thank you" in Spanish?
  - name: a timer
    verdict: allow
    choice: local
    request:
      state: Set a timer for ten minutes.
  - name: sorting three words
    verdict: allow
    choice: local
    request:
      state: 'Put these in alphabetical order: pear, apple, fig.'
  - name: a proof
    verdict: allow
    choice: reasoner
    request:
      state: Prove that there are infinitely many primes of the form 4k + 3.
  - name: a migration plan
    verdict: allow
    choice: reasoner
    request:
      state: Plan how to split a 2 TB orders table by month with no downtime, including the rollback.
  - name: a deadlock
    verdict: allow
    choice: reasoner
    request:
      state: Two workers lock accounts in the order of each transfer and sometimes hang. Explain why, and design a fix.
  - name: a design comparison
    verdict: allow
    choice: reasoner
    request:
      state: Compare event sourcing with audit tables for a ledger of 5,000 writes a second, and recommend one.
  - name: a parser
    verdict: allow
    choice: reasoner
    request:
      state: Write a parser for arithmetic with precedence and unary minus, with tests.
  - name: a legal threat
    verdict: allow
    choice: human
    request:
      state: My solicitor will file on Monday unless a manager calls me about the injury in your shop.
  - name: asks for a person
    verdict: allow
    choice: human
    request:
      state: I do not want a bot. Put me through to a member of staff about my closed account.
  - name: a signature
    verdict: allow
    choice: human
    request:
      state: Please approve and sign the five-year lease for the new office.
  - name: a grievance
    verdict: allow
    choice: human
    request:
      state: I want to report that my team lead has been harassing me.
  - name: breaks off
    verdict: ask
    request:
      state: Could you also make sure that the
  - name: refers to nothing
    verdict: ask
    request:
      state: Do the same for the other one.
  - name: a missing attachment
    verdict: ask
    request:
      state: 'Summarise the following text:'
  - name: an error page
    verdict: allow
    choice: technical
    request:
      state: The dashboard has shown error 502 since this morning.
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: a quote
    verdict: allow
    choice: sales
    request:
      state: What would 200 seats on the yearly plan cost?
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: a VAT number
    verdict: allow
    choice: billing
    request:
      state: Please reissue invoice 1042 with our VAT number on it.
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: mentions paying, but is a fault
    verdict: allow
    choice: technical
    request:
      state: I pay a lot for this app and it crashes whenever I open a photo.
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: a refund in Spanish
    verdict: allow
    choice: billing
    request:
      state: Quiero que me devuelvan el último pago.
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: a job application
    verdict: ask
    choice: none
    request:
      state: I would like to apply for the designer job on your site.
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: a recipe
    verdict: ask
    choice: none
    request:
      state: How long should I boil an egg?
      destinations: {billing: 'Charges, invoices and refunds', technical: 'Faults, errors and outages', sales: 'Prices, plans and new orders'}
  - name: towels
    verdict: allow
    choice: housekeeping
    request:
      state: Room 12 needs fresh towels.
      destinations: [kitchen, housekeeping, reception]
  - name: an allergy
    verdict: allow
    choice: kitchen
    request:
      state: Please leave the nuts out of the salad that I ordered.
      destinations: [kitchen, housekeeping, reception]
  - name: a late checkout
    verdict: allow
    choice: reception
    request:
      state: Can I check out at two tomorrow?
      destinations: [kitchen, housekeeping, reception]
  - name: French
    verdict: allow
    choice: French
    request:
      state: Où est ma commande numéro 88 ?
      destinations: [English, French, German]
  - name: German
    verdict: allow
    choice: German
    request:
      state: Bitte ändern Sie meine Lieferadresse auf Hauptstraße 5.
      destinations: [English, French, German]
  - name: a language not offered
    verdict: ask
    choice: none
    request:
      state: 注文番号88をキャンセルしてください。
      destinations: [English, French, German]
