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
        decisions:
          type: object
          nullable: true
          description: Settings by kind.
          properties:
            labelsOptIn: {type: boolean, nullable: true}
          additionalProperties: {$ref: "#/components/schemas/KindSettings"}
    KindSettings:
      type: object
      nullable: true
      additionalProperties: false
      properties:
        mode: {type: string, nullable: true}
        marginMin: {$ref: "#/components/schemas/Probability"}
        sample: {$ref: "#/components/schemas/Probability"}
        thresholds: {type: object, nullable: true, additionalProperties: {$ref: "#/components/schemas/Probability"}}
