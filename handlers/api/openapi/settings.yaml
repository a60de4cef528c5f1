components:
  schemas:
    Room:
      type: object
      additionalProperties: false
      properties:
        id: {$ref: "#/components/schemas/Name"}
        version: {type: integer, description: Counts the room's changes. PUT ignores it.}
        name: {type: string, nullable: true}
        profiles: {type: array, nullable: true, description: In cascade order., items: {type: string}}
        members: {type: array, nullable: true, items: {$ref: "#/components/schemas/Member"}}
        bots: {type: array, nullable: true, maxItems: 12, items: {$ref: "#/components/schemas/Bot"}}
        ambientPolicies: {type: array, nullable: true, maxItems: 100, items: {$ref: "#/components/schemas/AmbientPolicy"}}
        nlPolicy: {type: string, nullable: true, description: "What agents must not say, in plain words."}
        toolPolicy: {$ref: "#/components/schemas/ToolPolicy"}
        privateData: {type: boolean, nullable: true, description: Assumed unless false.}
        canaries: {type: array, nullable: true, description: Strings that no tool's result should hold., items: {type: string}}
        events:
          type: object
          nullable: true
          additionalProperties: false
          description: For all of the room's event rules.
          properties:
            dryRun: {type: boolean, nullable: true}
            modelCallsPerMinute: {type: integer, nullable: true, minimum: 0, default: 120}
        decisions:
          type: object
          nullable: true
          description: Settings by kind.
          properties:
            labelsOptIn: {type: boolean, nullable: true}
            keepInputsDays: {type: integer, nullable: true, description: How long masked inputs are kept for review.}
            approvalMinutes: {type: integer, nullable: true, description: How long an approval or its grant lasts.}
            challenger: {type: string, nullable: true, description: A profile that scores the same decisions in shadow for comparison.}
          additionalProperties: {$ref: "#/components/schemas/KindSettings"}
    KindSettings:
      type: object
      nullable: true
      additionalProperties: false
      properties:
        mode: {type: string, nullable: true}
        pack: {type: string, nullable: true, description: The pinned version of a stored pack.}
        marginMin: {$ref: "#/components/schemas/Probability"}
        sample: {$ref: "#/components/schemas/Probability"}
        thresholds: {type: object, nullable: true, additionalProperties: {$ref: "#/components/schemas/Probability"}}
        shadow: {type: boolean, nullable: true, description: "shouldRespond: score the floor in shadow beside its mode."}
        maxChain: {type: integer, nullable: true, description: "shouldRespond: how many times in a row bots may invoke bots."}
        reply: {type: string, nullable: true, description: "routeModel: the reply of skip."}
        maxTokens: {type: integer, nullable: true, description: "routeModel: the cap of small."}
        smallModel: {type: string, nullable: true, description: "routeModel: the model of small."}
        low: &points {type: integer, nullable: true, description: "notifyTriage: points of priority."}
        high: *points
        basePoints: *points
        mentionPoints: *points
        questionPoints: *points
        urgentPoints: *points
        announcementPoints: *points
        urgentWords: {type: array, nullable: true, description: "notifyTriage: replaces the built-in list.", items: {type: string}}
        replacement: {type: string, nullable: true, description: "nlPolicy: what stands in for blocked agent text."}
        twoKey: {type: boolean, nullable: true, description: "approveTool: on unless false."}
        autoHandoff: {type: boolean, nullable: true, description: "approveTool: also ask whether a person should take over."}
        onUnscored: {type: string, nullable: true, enum: [release, withhold], description: "checkResult: what becomes of a result that no model checked."}
