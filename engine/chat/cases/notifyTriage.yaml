cases:
  - name: an urgent message
    request: {text: "Urgent: checkout is down. Can someone look?"}
    verdict: push
  - name: small talk
    request: {text: Nice weather today.}
    verdict: skip
