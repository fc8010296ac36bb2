package config

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Protocol returns the routed protocol with the layers' roles and providers, or nil if they have none.
func (c *Config) Protocol() (*handoff.Protocol, error) {
	if !slices.ContainsFunc(c.Layers, func(l *Layer) bool { return len(l.roles)+len(l.providers) > 0 }) {
		return nil, nil
	}
	protocol := handoff.DefaultProtocol()
	protocol.Providers = map[string]string{}
	for _, layer := range c.Layers {
		r := &Reader{Layer: layer}
		for _, role := range layer.roles {
			r.declare(protocol, role)
		}
		for _, role := range layer.roles {
			r.connect(protocol, role)
		}
		for _, provider := range layer.providers {
			r.addProvider(protocol, provider)
		}
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return protocol, nil
}

func hasRole(protocol *handoff.Protocol, name string) bool { return protocol.Role(name).Name != "" }

func (r *Reader) addProvider(protocol *handoff.Protocol, provider *tree.Node) {
	name := strings.ToLower(provider.Key)
	if name == "" || hasRole(protocol, name) {
		r.Fail(provider.KeyRange, "%q cannot be a provider; write the provider's name as the key, and its role as the value", provider.Key)
	}
	protocol.Providers[name] = r.Text(provider, protocol.Names()...).Text
}

// declare adds a role that is new. A layer's roles are all declared before any is connected, so that they can name each other.
func (r *Reader) declare(protocol *handoff.Protocol, role role) {
	name := role.Node.Key
	if hasRole(protocol, name) {
		if role.Like != nil {
			r.Fail(role.Like.Range, "the role %s exists already, so it cannot be like another; remove like, and list what to add", name)
		}
		return
	}
	isOdd := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-' }
	if name == "" || strings.ContainsFunc(name, isOdd) {
		r.Fail(role.Node.KeyRange, "write the role's name in letters, digits, _ and -")
	}
	if role.Like == nil && len(role.RoutesTo) == 0 {
		r.Fail(role.Node.KeyRange, "the new role %s could route nowhere; give it like or routes_to", name)
	}
	var added handoff.Role
	if like := r.Text(role.Like, protocol.Names()...); like != nil {
		added = protocol.Role(like.Text)
	}
	// Whoever may route to the model may route to the copy.
	for i, other := range protocol.Roles {
		if slices.Contains(other.RoutesTo, added.Name) {
			protocol.Roles[i].RoutesTo = slices.Concat(other.RoutesTo, []string{name})
		}
	}
	added.Name = name
	protocol.Roles = append(protocol.Roles, added)
}

// connect adds what the configuration lists for a role to what the role has.
func (r *Reader) connect(protocol *handoff.Protocol, role role) {
	names := protocol.Names()
	plus := func(list []string, more []*tree.Node, choices ...string) []string {
		for _, node := range more {
			if text := r.Text(node, choices...).Text; !slices.Contains(list, text) {
				list = append(slices.Clip(list), text)
			}
		}
		return list
	}
	own := &protocol.Roles[slices.Index(names, role.Node.Key)]
	own.RoutesTo = plus(own.RoutesTo, role.RoutesTo, names...)
	own.Statuses = plus(own.Statuses, role.Statuses)
	own.Closes = plus(own.Closes, role.Closes)
	own.Receives = plus(own.Receives, role.Takes)
	if role.Implementer != nil {
		own.Implementer = role.Implementer.Text == "true"
	}
	for _, sender := range plus(nil, role.From, names...) {
		if i := slices.Index(names, sender); i >= 0 {
			protocol.Roles[i].RoutesTo = slices.Concat(protocol.Roles[i].RoutesTo, []string{own.Name})
		}
	}
}
