paths:
  /packs:
    get:
      operationId: listPacks
      summary: The newest version of every pack, the built-in ones first
      x-access: administer
      responses: &list
        200:
          description: One entry for each.
          content:
            application/json:
              schema:
                type: object
                required: [packs]
                properties:
                  packs: {type: array, items: {$ref: "#/components/schemas/PackVersion"}}
        default: {$ref: "#/components/responses/Error"}
  /packs/{name}:
    parameters: &name [{name: name, in: path, required: true, schema: {type: string}, example: gate}]
    get:
      operationId: getPack
      summary: A pack's YAML, with its cases
      description: The name alone gives the newest version. NAME@NUMBER, as in a decision's packVersion, gives that one, even after the pack is deleted.
      x-access: administer
      responses:
        200:
          description: The pack as it was saved.
          content: {application/yaml: {}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putPack
      summary: Save the body as a pack's next version
      description: A body that is the same as the newest version adds none. A mistake is reported with its line.
      x-access: administer
      requestBody:
        required: true
        content: {application/yaml: {schema: {type: string}}}
      responses:
        200:
          description: The newest version.
          content: {application/json: {schema: {$ref: "#/components/schemas/PackVersion"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deletePack
      summary: Delete a pack that no room's settings name
      x-access: administer
      responses:
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /packs/{name}/versions:
    parameters: *name
    get:
      operationId: listPackVersions
      summary: A pack's versions, newest first
      x-access: administer
      responses: *list
  /evals:
    post:
      operationId: evalPack
      summary: Run a pack's cases against profiles
      description: It makes real model calls and records nothing.
      x-access: administer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [profiles]
              properties:
                pack: {type: string, description: "A pack's name, or NAME@NUMBER."}
                source: {type: string, description: "In place of pack, the YAML of one that need not be saved."}
                profiles: {type: array, minItems: 1, maxItems: 8, items: {type: string}}
      responses:
        200:
          description: How each profile did.
          content: {application/json: {schema: {$ref: "#/components/schemas/EvalReport"}}}
        default: {$ref: "#/components/responses/Error"}

components:
  schemas:
    PackVersion:
      type: object
      additionalProperties: false
      required: [name, version, ref, kind, builtIn, author, createdAt]
      properties:
        name: {type: string}
        version: {type: integer}
        ref: {type: string, example: strict-gate@2}
        kind: {type: string, description: "The kind that it drives. For a check of its own, its name."}
        builtIn: {type: boolean}
        author: {type: string, nullable: true}
        createdAt: {type: string, format: date-time, nullable: true}
    EvalReport:
      type: object
      additionalProperties: false
      required: [pack, profiles, cases]
      properties:
        pack: {type: string}
        profiles:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              profile: {type: string}
              model: {type: string}
              simulated: {type: boolean}
              agreement: {type: number, description: The share of all cases that agreed.}
              agreementLow: {type: number, description: The ends of its 95% interval.}
              agreementHigh: {type: number}
              agreed: {type: integer}
              tooLenient: {type: integer}
              tooStrict: {type: integer}
              otherChoice: {type: integer}
              unscored: {type: integer}
              medianMs: {type: number, nullable: true}
              p95Ms: {type: number, nullable: true}
              inputTokens: {type: integer}
              outputTokens: {type: integer}
        cases:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              name: {type: string}
              verdict: {type: string, description: What the case expects.}
              choice: {type: string, nullable: true}
              answers:
                type: array
                description: One for each profile, in their order.
                items:
                  type: object
                  additionalProperties: false
                  properties:
                    standing: {type: string, enum: [agreed, tooLenient, tooStrict, otherChoice, unscored]}
                    verdict: {type: string}
                    choice: {type: string, nullable: true}
                    why: {type: string}
                    latencyMs: {type: number}
