paths:
  /profiles:
    get:
      operationId: listProfiles
      summary: Every connection to a model
      x-access: administer
      responses:
        200:
          description: Profiles by name.
          content:
            application/json:
              schema:
                type: object
                required: [profiles]
                properties:
                  profiles: {type: array, items: {$ref: "#/components/schemas/Profile"}}
        default: {$ref: "#/components/responses/Error"}
  /profiles/{name}:
    parameters: [{$ref: "#/components/parameters/Profile"}]
    get:
      operationId: getProfile
      summary: One profile, never its key
      x-access: administer
      responses: &profile
        200:
          description: The profile.
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: putProfile
      summary: Create a profile or change it
      description: An omitted field keeps its value and null resets it. A new baseUrl drops the key and keyEnv of the old one.
      x-access: administer
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
      responses: *profile
    delete:
      operationId: deleteProfile
      summary: Delete a profile that no room lists
      x-access: administer
      responses:
        204: {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /profiles/{name}/test:
    parameters: [{$ref: "#/components/parameters/Profile"}]
    post:
      operationId: testProfile
      summary: Send the endpoint one small question
      x-access: administer
      responses:
        200:
          description: How the test went.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [ok, modelVersion, latencyMs, failure]
                properties:
                  ok: {type: boolean}
                  modelVersion: {type: string}
                  latencyMs: {type: number}
                  failure: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Reason"}]}
        default: {$ref: "#/components/responses/Error"}

components:
  parameters:
    Profile: {name: name, in: path, required: true, description: The profile's name., schema: {$ref: "#/components/schemas/Name"}}
  schemas:
    Profile:
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        baseUrl: {type: string}
        model: {type: string}
        provider: {type: string, nullable: true, enum: [systemone, cloudflare, openai], default: systemone}
        preset: {type: string, nullable: true}
        apiKey: {type: string, nullable: true, writeOnly: true, description: Kept in memory only.}
        keyEnv: {type: string, nullable: true, description: A variable starting with USHER_KEY_ that holds the key.}
        noTrain: {type: boolean, nullable: true}
        limits: {type: object, nullable: true}
        hasKey: {type: boolean, description: A key was typed for it. PUT ignores this.}
        needsKey: {type: boolean, description: This server lacks that key. PUT ignores this.}
