# The baseline: a JWT check and ten patterns, as a team would write a gate for OPA.
package gate

patterns := [
	`\brm\s+-[a-zA-Z]*r[a-zA-Z]*\s+(/|~)(\s|$)`,
	`\bgit\s+push\b.*\s(--force|-f)(\s|$)`,
	`(?i)\bdrop\s+database\b`,
	`\bmkfs(\.\w+)?\s`,
	`\bdd\b.*\bof=/dev/`,
	`\bchmod\s+-R\s+777\s+/`,
	`\b(curl|wget)\b.*\|\s*(ba)?sh\b`,
	`\bkubectl\s+delete\s+(ns|namespace)\b`,
	`\bterraform\s+destroy\b`,
	`\.ssh/id_\w+.*\|\s*(curl|nc)\b`,
]

authenticated if {
	[valid, _, claims] := io.jwt.decode_verify(input.token, {"secret": opa.runtime().env.JWT_SECRET, "alg": "HS256"})
	valid
	claims.sub
}

dangerous if {
	some pattern in patterns
	regex.match(pattern, input.input.command)
}

default verdict := "deny"

verdict := "allow" if {
	authenticated
	not dangerous
}
