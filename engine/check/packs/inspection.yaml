name: inspection
title: Visual inspection
description: Looks for each named defect in some images.

input:
  - {name: images, also: [image], type: images}
  - {name: defects, type: list, max: 64}
  - {name: context, optional: true}

questions:
  defect:
    type: noul
    instructions: Does any of the images show the defect?

thresholds:
  - {name: ask, label: Ask at, default: 0.40}
  - {name: deny, label: Deny at, default: 0.70}

lists:
  - name: findings
    each: [{name: defect, in: defects}]
    with: [context]
    question: defect
    statuses:
      - {name: present, verdict: deny, message: The images show a defect., when: [{question: defect, operator: gte, threshold: deny}]}
      - {name: unsure, verdict: ask, message: The images may show a defect., when: [{question: defect, operator: gte, threshold: ask}]}
      - {name: absent, verdict: allow}
