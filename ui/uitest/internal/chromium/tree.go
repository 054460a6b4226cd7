//go:build !js

package chromium

import (
	"fmt"
	"slices"
	"strings"
)

type axNode struct {
	NodeID            string
	ChildIDs          []string
	BackendDOMNodeID  int
	Ignored           bool
	Role, Name, Value axValue
	Description       axValue
	Properties        []struct {
		Name  string
		Value axValue
	}
}

type axValue struct{ Value any }

func (v axValue) String() string {
	if v.Value == nil {
		return ""
	}
	return fmt.Sprint(v.Value)
}

var shownStates = []string{"busy", "checked", "disabled", "expanded", "focused", "modal", "pressed", "selected"}

func (t *tab) Tree() (string, error) {
	var out struct{ Nodes []axNode }
	if err := t.call("Accessibility.getFullAXTree", nil, &out); err != nil || len(out.Nodes) == 0 {
		return "", err
	}
	nodes := map[string]axNode{}
	for _, node := range out.Nodes {
		nodes[node.NodeID] = node
	}
	var text strings.Builder
	var write func(node axNode, indent, parentName string)
	write = func(node axNode, indent, parentName string) {
		if line := node.line(parentName); line != "" {
			text.WriteString(indent + line + "\n")
			indent, parentName = indent+"  ", node.Name.String()
		}
		for _, id := range node.ChildIDs {
			write(nodes[id], indent, parentName)
		}
	}
	write(out.Nodes[0], "", "")
	return text.String(), nil
}

// line describes a node, or is empty for one that would only add noise.
func (n axNode) line(parentName string) string {
	role, name := n.Role.String(), n.Name.String()
	switch {
	case n.Ignored, role == "", role == "InlineTextBox", role == "generic" && name == "":
		return ""
	case role == "StaticText" && strings.Contains(parentName, strings.TrimSpace(name)):
		return ""
	case role == "StaticText":
		role = "text"
	}
	line := role
	if name != "" {
		line += fmt.Sprintf(" %.200q", name)
	}
	if value := n.Value.String(); value != "" {
		line += fmt.Sprintf(" = %.200q", value)
	}
	for _, property := range n.Properties {
		if slices.Contains(shownStates, property.Name) && property.Value.String() != "false" {
			line += " [" + property.Name + "]"
		}
	}
	return line
}
