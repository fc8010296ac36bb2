package project

import (
	"slices"

	"github.com/handofflint/handofflint/engine/internal/config"
)

// A policy is a file that locks rules, with all that it extends. It is loaded as a Project of its own,
// so that its locked rules can run as they would if the project had added nothing to it.

// Top returns the project's own file, or nil.
func (p *Project) Top() *config.Layer {
	if len(p.Layers) == 0 {
		return nil
	}
	return p.Layers[len(p.Layers)-1]
}

// Locks returns the locks of the project's own file.
func (p *Project) Locks() []config.Lock {
	if top := p.Top(); top != nil {
		return top.Locked
	}
	return nil
}

// Locking reports whether the project's own file locks a code.
func (p *Project) Locking(code string) bool {
	return slices.ContainsFunc(p.Locks(), func(lock config.Lock) bool { return lock.Code.Text == code })
}

// Binding returns the policies that bind whatever lies below the project, itself among them if it locks a rule.
func (p *Project) Binding() []*Project {
	if len(p.Locks()) == 0 {
		return p.Policies
	}
	return append(slices.Clip(p.Policies), p)
}

// Beyond returns the project's layers that are no part of a policy.
func (p *Project) Beyond(policy *Project) []*config.Layer {
	return slices.DeleteFunc(slices.Clone(p.Layers), func(layer *config.Layer) bool { return slices.Contains(policy.Layers, layer) })
}

// policiesAmong returns those of the policies whose files are among the layers.
func policiesAmong(policies []*Project, layers []*config.Layer) []*Project {
	return slices.DeleteFunc(slices.Clone(policies), func(policy *Project) bool { return !slices.Contains(layers, policy.Top()) })
}
