package project

import (
	"slices"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/custom/declared"
	"github.com/handofflint/handofflint/engine/internal/custom/format"
	"github.com/handofflint/handofflint/engine/internal/custom/script"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tag"
)

// loadRules adds the declared rules and the scripts to the program's.
func (p *Project) loadRules(sources *workspace.Sources, builtin config.Rules) error {
	rules, err := p.readCustom(sources)
	if err != nil {
		return err
	}
	p.Rules, p.Custom = slices.Clone(builtin), map[string]*custom.Rule{}
	for _, rule := range rules {
		p.Custom[rule.Code] = rule
		p.Rules, err = p.Rules.With(rule.Rule, p.Dialects.Names())
		if err != nil {
			return rule.Blame(err)
		}
	}
	return nil
}

func (p *Project) readCustom(sources *workspace.Sources) (rules []*custom.Rule, err error) {
	dialects := p.Dialects.Names()
	for _, layer := range p.Layers {
		for _, entry := range layer.Custom {
			rule, err := declared.Read(layer, entry, dialects)
			if err != nil {
				return nil, err
			}
			rules = append(rules, rule)
		}
		// A mistyped folder would otherwise leave its rules out in silence.
		for _, named := range layer.Scripts {
			folder := layer.Resolve(named.Text)
			if err := layer.Confine(folder); err != nil {
				return nil, layer.Errorf(named.Range, "%v", err)
			}
			if folder != layer.Resolve(config.DefaultScripts) && !sources.Exists(folder) {
				return nil, layer.Errorf(named.Range, "there is no folder %q; create it, or mend the name", named.Text)
			}
		}
	}
	for _, folder := range p.ScriptFolders() {
		scripts, err := script.Load(sources, folder, dialects)
		if err != nil {
			return nil, err
		}
		rules = append(rules, scripts...)
	}
	return rules, nil
}

// inheritLocked adds the rules that a folder further up defines and locks. One of the same code cannot take their place.
func (p *Project) inheritLocked(above *Project) {
	if above == nil {
		return
	}
	for code, rule := range above.Custom {
		if !above.IsLocked(code) {
			continue
		}
		p.Custom[code] = rule
		if at, taken := p.Rules.Index(code); taken {
			p.Rules[at] = rule.Rule
		} else {
			p.Rules = slices.Insert(p.Rules, at, rule.Rule)
		}
	}
}

// adopt has a rule treat a declared dialect as it treats their base. A rule for templates also takes one that has a template.
func adopt(rule *config.Rule, d *format.Dialect) {
	checksTemplate := d.Template != nil && slices.Contains(rule.Tags, tag.Template)
	if !rule.Serves(d.Name) && (rule.Serves(format.Base) || checksTemplate) {
		rule.Dialects = append(slices.Clip(rule.Dialects), d.Name)
	}
	for _, exception := range rule.Except {
		if exception.Dialect == format.Base {
			exception.Dialect = d.Name
			rule.Except = append(slices.Clip(rule.Except), exception)
		}
	}
	if checksTemplate {
		rule.Except = append(slices.Clip(rule.Except), config.Exception{Dialect: d.Name, Severity: config.Error})
	}
}
