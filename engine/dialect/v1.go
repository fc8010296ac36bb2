package dialect

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	line     = handoff.Shape{Type: handoff.LineType}
	v1Status = handoff.Shape{Type: handoff.StringType, OneOf: []string{"ready", "in_progress", "blocked", "complete"}}

	v1Reference = handoff.Shape{Type: handoff.ReferenceType, Keys: []handoff.Key{
		{Name: "label", Shape: &line},
		{Name: "path", Shape: &handoff.Shape{Type: handoff.PathType}, Optional: true},
		{Name: "url", Shape: &handoff.Shape{Type: handoff.URLType}, Optional: true},
	}}
	v1Blocker = handoff.Shape{Type: handoff.ElementType, Keys: []handoff.Key{
		{Name: "description", Shape: &line},
		{Name: "owner", Shape: &line},
	}}
	v1Criterion = handoff.Shape{Type: handoff.ElementType, Keys: []handoff.Key{
		{Name: "description", Shape: &line},
		{Name: "met", Shape: &boolean},
		{Name: "evidence", Shape: &handoff.Shape{Type: handoff.ArrayType, Labels: true}},
	}}
	v1Shape = handoff.Shape{Type: handoff.ObjectType, Closed: true, Keys: []handoff.Key{
		{Name: "schema_version", Shape: &handoff.Shape{Type: handoff.NumberType, OneOf: []string{"1"}}},
		{Name: "objective", Shape: &line},
		{Name: "owner", Shape: &line},
		{Name: "status", Shape: &v1Status},
		{Name: "next_action", Shape: &line},
		{Name: "inputs", Shape: &handoff.Shape{Type: handoff.ArrayType, Element: &v1Reference}},
		{Name: "evidence", Shape: &handoff.Shape{Type: handoff.ArrayType, Element: &v1Reference}},
		{Name: "blockers", Shape: &handoff.Shape{Type: handoff.ArrayType, Element: &v1Blocker}},
		{Name: "completion_criteria", Shape: &handoff.Shape{Type: handoff.ArrayType, Element: &v1Criterion, NonEmpty: true}},
		{
			Name:     "updated_at",
			Shape:    &handoff.Shape{Type: handoff.TimeType, Form: "2026-03-10T08:30:00Z, or with an offset such as +01:00"},
			Optional: true,
		},
	}}
)

// v1 is asked last, and takes what is left, so that {} and [] fail its contract.
var v1 = Dialect{
	Name:      handoff.DialectV1,
	Recognize: func(Source) bool { return true },
	Map:       mapV1,
}

func isClearlyV1(data *tree.Node) bool { return countKeys(data, &v1Shape) >= len(v1Shape.Keys)-2 }

var withoutSeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// isRespeltV1 reports the contract's keys in another case style, which must fail rather than pass as freeform.
func isRespeltV1(data *tree.Node) bool {
	if data == nil || len(data.Children) > 2*len(v1Shape.Keys) {
		return false
	}
	bare := func(key string) string { return withoutSeparators.Replace(strings.ToLower(key)) }
	names, count := bare("|"+strings.Join(v1Shape.KeyNames(), "|")+"|"), 0
	for _, member := range data.Children {
		if strings.Contains(names, "|"+bare(member.Key)+"|") {
			count++
		}
	}
	return count >= len(v1Shape.Keys)-2
}

func mapV1(source Source) *handoff.Handoff {
	root := source.data()
	model := &handoff.Handoff{StatusText: value(root.Get("status"))}
	if slices.Contains(v1Status.OneOf, model.StatusText.Text) {
		model.Status = handoff.Status(model.StatusText.Text)
	}
	shape := &v1Shape
	if model.Status == handoff.Complete {
		shape, model.Finished = withKey(shape, "next_action", &anything), model.StatusText
	}
	model.Fields = contract{parseTime: stamp.Exact}.bind(shape, root)
	if root.Kind != tree.Object {
		return model
	}
	model.Objective, model.Owner = value(root.Get("objective")), value(root.Get("owner"))
	model.NextStepsNode = root.Get("next_action")
	if step := value(model.NextStepsNode); step.Stated() {
		model.NextSteps = []handoff.Value{step}
	}
	model.Inputs, model.Evidence = v1References(root.Get("inputs")), v1References(root.Get("evidence"))
	list := root.Get("blockers")
	if list != nil && list.Kind == tree.Array {
		model.BlockersNode = list
		for _, element := range list.Children {
			blocker := handoff.Blocker{Value: value(element.Get("description")), Owner: value(element.Get("owner"))}
			blocker.Node = element
			model.Blockers = append(model.Blockers, blocker)
		}
	}
	for _, element := range elements(root.Get("completion_criteria")) {
		if hasExactKeys(element, &v1Criterion) {
			model.Criteria = append(model.Criteria, v1CriterionOf(element))
		}
	}
	model.Updated = timeAt(root.Slot("updated_at"), stamp.Exact)
	return model
}

func v1References(array *tree.Node) []handoff.Reference {
	references := make([]handoff.Reference, 0, len(elements(array)))
	for _, element := range elements(array) {
		if hasExactKeys(element, &v1Reference) {
			references = append(references, handoff.Reference{
				Value: value(element.Get("label")),
				Path:  value(element.Get("path")),
				URL:   value(element.Get("url")),
			})
		}
	}
	return references
}

func v1CriterionOf(element *tree.Node) handoff.Criterion {
	criterion := handoff.Criterion{Value: value(element.Get("description")), Element: element, MetNode: element.Get("met")}
	if met := criterion.MetNode; met.Kind == tree.Bool {
		criterion.Met = tree.Unchecked
		if strings.EqualFold(met.Text, "true") {
			criterion.Met = tree.Checked
		}
	}
	cites := element.Get("evidence")
	if cites.Kind == tree.Array && allText(cites) {
		criterion.CitesNode = cites
		for _, label := range cites.Children {
			criterion.Cites = append(criterion.Cites, value(label))
		}
	}
	return criterion
}
