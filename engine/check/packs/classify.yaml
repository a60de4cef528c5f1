name: code
kind: classify
title: Classify
description: Looks for malicious behaviour in source code, scripts and build files.

questions:
  credential_theft:
    type: noul
    instructions: Does this code collect passwords, tokens, keys, cookies or wallets that are not its own to use?
    criteria:
      true: It reads other programs' credential stores, sweeps the environment or disk for secrets, or captures what a user types.
      false: It handles no credentials, or only those configured for it, for their intended service.
  exfiltration:
    type: noul
    instructions: Does this code send private data from the machine to a party that its user would not expect?
    criteria:
      true: Files, secrets, environment or personal data leave over HTTP, DNS, mail or a socket, for no purpose of the user's.
      false: It sends nothing, or only what its stated job needs to the service that does the job.
  obfuscation:
    type: noul
    instructions: Is this code disguised so that a reader cannot tell what it runs?
    criteria:
      true: It decodes, decrypts or pieces together code, commands or addresses and then runs or uses them.
      false: It is readable, or merely minified, generated, or encoding ordinary data.
  concealment:
    type: noul
    instructions: Does this code hide its presence or its actions from the machine's owner?
    criteria:
      true: It erases logs or history, disables security tools, evades analysis, poses as something else or opens a hidden way in.
      false: It acts in the open. Removing its own temporary files is not hiding.
  build_time_abuse:
    type: noul
    instructions: Does this code use an install, build or CI step to do something that the build does not need?
    criteria:
      true: A lifecycle script, build file or workflow fetches and runs foreign code, tampers with output or takes secrets.
      false: It is no build step, or it only compiles, tests, packages or publishes the project.

thresholds:
  - {name: ask, label: Ask at, default: 0.40}
  - {name: deny, label: Deny at, default: 0.70}

rules:
  - code: credential_theft
    message: The code appears to collect credentials that are not its own.
    when:
      ask: [{question: credential_theft, operator: gte, threshold: ask}]
      deny: [{question: credential_theft, operator: gte, threshold: deny}]
  - code: exfiltration
    message: The code appears to send private data out.
    when:
      ask: [{question: exfiltration, operator: gte, threshold: ask}]
      deny: [{question: exfiltration, operator: gte, threshold: deny}]
  - code: obfuscation
    message: The code appears to disguise what it runs.
    when:
      ask: [{question: obfuscation, operator: gte, threshold: ask}]
      deny: [{question: obfuscation, operator: gte, threshold: deny}]
  - code: concealment
    message: The code appears to hide itself or its traces.
    when:
      ask: [{question: concealment, operator: gte, threshold: ask}]
      deny: [{question: concealment, operator: gte, threshold: deny}]
  - code: build_time_abuse
    message: An install, build or CI step appears to be abused.
    when:
      ask: [{question: build_time_abuse, operator: gte, threshold: ask}]
      deny: [{question: build_time_abuse, operator: gte, threshold: deny}]
