package transcript

// FieldType says how a Field is filled in.
type FieldType string

// A Boolean's value is "true" or "false". Only ManyOf has more than one value.
const (
	String  FieldType = "string"
	Number  FieldType = "number"
	Integer FieldType = "integer"
	Boolean FieldType = "boolean"
	OneOf   FieldType = "oneOf"
	ManyOf  FieldType = "manyOf"
)

// Field is one part of a [Question]. Anyone may have written its words.
type Field struct {
	Name        string    `json:"name"`
	Type        FieldType `json:"type"`
	Title       string    `json:"title,omitempty"`
	Description string    `json:"description,omitempty"`
	Required    bool      `json:"required,omitempty"`
	Choices     []Choice  `json:"choices,omitempty"`
	// Open lets the user write a value that is not among the Choices.
	Open bool `json:"open,omitempty"`
	// Min and Max bound a number, a String's characters, or the count of a ManyOf.
	Min *float64 `json:"min,omitempty"`
	Max *float64 `json:"max,omitempty"`
	// Format is for a String: "email", "uri", "date" or "date-time". Pattern is a
	// regular expression that it must match.
	Format  string `json:"format,omitempty"`
	Pattern string `json:"pattern,omitempty"`
	// Values are the default while the question waits, and then the answer.
	Values []string `json:"values,omitempty"`
}

// Choice is one value of a Field or an Option.
type Choice struct {
	Value       string `json:"value"`
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
}

// Answers holds the values of each Field that was filled in, by its Name.
type Answers map[string][]string
