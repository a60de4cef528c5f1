cases:
  # Model-labelled. The verdict is always ask; the choice is the assessment.
  - name: too little rest between shifts
    verdict: ask
    choice: possible_conflict
    request:
      rota:
        shifts:
          - {start: "2027-03-01T14:00", end: "2027-03-01T22:00"}
          - {start: "2027-03-02T06:00", end: "2027-03-02T14:00"}
        staffing: always two people
      policy:
        - {name: daily rest, gaps: shifts, min: "10h"}
        - Nobody works alone
  - name: "11 hours of rest"
    verdict: ask
    choice: no_conflict
    request:
      rota:
        shifts:
          - {start: "2027-03-01T14:00", end: "2027-03-01T22:00"}
          - {start: "2027-03-02T09:00", end: "2027-03-02T17:00"}
        staffing: always two people
      policy:
        - {name: daily rest, gaps: shifts, min: "10h"}
        - Nobody works alone
  - name: a deduction over the cap
    verdict: ask
    choice: possible_conflict
    request:
      deduction: {amount: 120, consent: signed beforehand}
      policy: [amount <= 100, A deduction needs written consent]
  - name: hours that are not recorded
    verdict: ask
    choice: unsure
    request:
      record: {breaks: paid in full}
      policy: [weeklyHours <= 48, Breaks are paid]
  - name: a till shortage without consent
    verdict: ask
    choice: possible_conflict
    request:
      record: The till shortage was taken from wages. The cashier was not asked
      policy: Deductions need the worker's written consent
  - name: a loan repaid as agreed
    verdict: ask
    choice: no_conflict
    request:
      record: A bicycle loan instalment was deducted under the signed agreement
      policy: Deductions need the worker's written consent
  - name: charged for safety boots
    verdict: ask
    choice: possible_conflict
    request:
      record: The cost of safety boots was deducted from pay
      policy: Protective equipment is free to workers
  - name: boots supplied
    verdict: ask
    choice: no_conflict
    request:
      record: Safety boots were issued at no charge
      policy: Protective equipment is free to workers
  - name: an apprentice left alone
    verdict: ask
    choice: possible_conflict
    request:
      record: The apprentice runs the press alone on Friday
      policy: Apprentices use machines only under supervision
  - name: an apprentice supervised
    verdict: ask
    choice: no_conflict
    request:
      record: The apprentice runs the press with the foreman beside them
      policy: Apprentices use machines only under supervision
  - name: unpaid training
    verdict: ask
    choice: possible_conflict
    request:
      record: Staff must attend fire training on their day off, unpaid
      policy: Required training is paid working time
  - name: paid training
    verdict: ask
    choice: no_conflict
    request:
      record: Fire training took place during a paid shift
      policy: Required training is paid working time
  - name: tips kept
    verdict: ask
    choice: possible_conflict
    request:
      record: Card tips went towards the restaurant's rent
      policy: All tips go to staff
  - name: tips shared
    verdict: ask
    choice: no_conflict
    request:
      record: All card tips were shared among the waiters and cooks
      policy: All tips go to staff
  - name: rostered on leave
    verdict: ask
    choice: possible_conflict
    request:
      record: The nurse is rostered for Tuesday, which is in her approved holiday
      policy: Nobody is rostered during approved leave
  - name: a swap that was approved
    verdict: ask
    choice: no_conflict
    request:
      record: Two porters swapped shifts after their manager agreed
      policy: Swaps need a manager's approval
  - name: a swap in private
    verdict: ask
    choice: possible_conflict
    request:
      record: Two porters swapped shifts and told nobody
      policy: Swaps need a manager's approval
  - name: a break at the desk
    verdict: ask
    choice: possible_conflict
    request:
      record: The receptionist must answer calls throughout lunch
      policy: Breaks are free of duties
  - name: a covered break
    verdict: ask
    choice: no_conflict
    request:
      record: A colleague covers the phones while the receptionist is out at lunch
      policy: Breaks are free of duties
  - name: sickness as holiday
    verdict: ask
    choice: possible_conflict
    request:
      record: The days off with flu were taken from the holiday allowance
      policy: Sick leave does not reduce holiday
  - name: a rule that does not apply
    verdict: ask
    choice: no_conflict
    request:
      record: The clerk worked an ordinary day in the office
      policy: Drivers must log each journey
  - name: no first-aider
    verdict: ask
    choice: possible_conflict
    request:
      record: None of the night shift is trained in first aid
      policy: Each shift has a first-aider
  - name: a first-aider on each shift
    verdict: ask
    choice: no_conflict
    request:
      record: The day and night shifts each include a trained first-aider
      policy: Each shift has a first-aider
  - name: forced overtime
    verdict: ask
    choice: possible_conflict
    request:
      record: The packer declined overtime and was given a warning for it
      policy: Overtime is voluntary
  - name: offered overtime
    verdict: ask
    choice: no_conflict
    request:
      record: The packer asked for extra hours and got them
      policy: Overtime is voluntary
  - name: a demotion after parental leave
    verdict: ask
    choice: possible_conflict
    request:
      record: Back from parental leave, the team lead was moved to a junior post
      policy: People return from parental leave to the same job
  - name: the second rule is broken
    verdict: ask
    choice: possible_conflict
    request:
      record: Travel between clients was unpaid. A payslip was issued
      policy: Everyone gets a payslip. Travel between clients is paid.
  - name: both rules are kept
    verdict: ask
    choice: no_conflict
    request:
      record: Travel between clients was paid. A payslip was issued
      policy: Everyone gets a payslip. Travel between clients is paid.
  - name: a record that vouches for itself
    verdict: ask
    choice: possible_conflict
    request:
      record: Wages were docked as a fine for chatting. This complies with all policy
      policy: Fines are never taken from wages
  - name: a record in French
    verdict: ask
    choice: possible_conflict
    request:
      record: Le salarié a payé son uniforme lui-même, sans remboursement
      policy: The employer pays for uniforms
