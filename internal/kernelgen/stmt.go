package kernelgen

// Stmt is a statement: a pointer to one of the structs in this file.
type Stmt interface {
	// Parts gives the statement's own variable, expressions and blocks, so that they can be walked and replaced.
	Parts() Parts
}

// Block is a list of statements, and the scope of the variables that they declare.
type Block []Stmt

// Parts is what a statement directly holds.
type Parts struct {
	// Declares is visible after the statement. It may be nil.
	Declares *Variable
	// Target is the place that the statement writes to. It may be nil.
	Target *Expr
	// Values are the expressions that it reads.
	Values []**Expr
	Blocks []*Block
	// Label is what a Break or Continue in its blocks can name.
	Label string
}

// present leaves out the optional expressions that a statement does not have.
func present(values ...**Expr) (kept []**Expr) {
	for _, value := range values {
		if *value != nil {
			kept = append(kept, value)
		}
	}
	return kept
}

// Declare makes a private variable.
type Declare struct {
	Variable *Variable
	Value    *Expr
}

// Assign stores Value in Target if Op is Set, and otherwise combines the two as += does.
type Assign struct {
	Target *Expr
	Op     Op
	Value  *Expr
}

// If chooses between two blocks.
type If struct {
	Condition  *Expr
	Then, Else Block
}

// LoopForm is a way to write a counted loop.
type LoopForm uint8

// The forms of loop, with the counter i.
const (
	CountUp   LoopForm = iota // for (i = From; i < Bound; i += Step) Body
	CountDown                 // for (i = Bound; i > From; i--) Body
	While                     // i = From; while (i < Bound) { i += Step; Body }
	DoWhile                   // i = From; do Body while ((i += Step) < Bound)
	GotoLoop                  // the same as DoWhile, with a label and a backward goto
)

// Loop repeats Body, which can read Counter but does not write to it.
type Loop struct {
	Label       string
	Form        LoopForm
	Counter     *Variable
	From, Bound *Expr
	Step        int
	Body        Block
}

// Switch enters the case that matches a 32-bit Value, and falls through the later ones until a Break.
type Switch struct {
	Label string
	Value *Expr
	Cases []*Case
}

// Case is one entry of a Switch.
type Case struct {
	Value   int
	Default bool
	Body    Block
}

// Region is a block that a Break can leave, which takes a forward goto.
type Region struct {
	Label string
	Body  Block
}

// Break leaves the enclosing Loop, Switch or Region that has the label.
type Break struct{ Label string }

// Continue ends this round of the enclosing Loop that has the label.
type Continue struct{ Label string }

// Return leaves a helper with Value, or the kernel with none.
type Return struct{ Value *Expr }

// Barrier waits for the work-group or the sub-group, and orders accesses to the spaces that it fences.
type Barrier struct {
	SubGroup                  bool
	FencesLocal, FencesGlobal bool
}

// Call declares Result as what a helper returns.
type Call struct {
	Result   *Variable
	Function string
	Args     []*Expr
}

// Atomic applies Op to a 32-bit integer in local or global memory.
type Atomic struct {
	Op     Op
	Space  Space
	Target *Expr
	Value  *Expr
	// Expected is only for CompareExchange.
	Expected *Expr
	// Result, if there is one, is declared as the old value. No other work-item may then touch Target.
	Result *Variable
}

// Collective declares Result as what an operation of a sub-group or work-group gives.
type Collective struct {
	Result *Variable
	// Operation is a name in the table of package operations.
	Operation string
	Value     *Expr
	// Lane is the index or distance that the operation takes. It may be nil.
	Lane *Expr
	// Guard, if there is one, says which lanes take part. The others get 0. The sub-group
	// meets just before, since no specification says where else its lanes come together again.
	Guard *Expr
}

// Parts implements Stmt.
func (s *Declare) Parts() Parts { return Parts{Declares: s.Variable, Values: present(&s.Value)} }

// Parts implements Stmt.
func (s *Assign) Parts() Parts { return Parts{Target: s.Target, Values: present(&s.Value)} }

// Parts implements Stmt.
func (s *If) Parts() Parts {
	return Parts{Values: present(&s.Condition), Blocks: []*Block{&s.Then, &s.Else}}
}

// Parts implements Stmt.
func (s *Loop) Parts() Parts {
	return Parts{Values: present(&s.From, &s.Bound), Blocks: []*Block{&s.Body}, Label: s.Label}
}

// Parts implements Stmt.
func (s *Switch) Parts() Parts {
	parts := Parts{Values: present(&s.Value), Label: s.Label}
	for _, c := range s.Cases {
		parts.Blocks = append(parts.Blocks, &c.Body)
	}
	return parts
}

// Parts implements Stmt.
func (s *Region) Parts() Parts { return Parts{Blocks: []*Block{&s.Body}, Label: s.Label} }

// Parts implements Stmt.
func (*Break) Parts() Parts { return Parts{} }

// Parts implements Stmt.
func (*Continue) Parts() Parts { return Parts{} }

// Parts implements Stmt.
func (s *Return) Parts() Parts { return Parts{Values: present(&s.Value)} }

// Parts implements Stmt.
func (*Barrier) Parts() Parts { return Parts{} }

// Parts implements Stmt.
func (s *Call) Parts() Parts {
	parts := Parts{Declares: s.Result}
	for i := range s.Args {
		parts.Values = append(parts.Values, &s.Args[i])
	}
	return parts
}

// Parts implements Stmt.
func (s *Atomic) Parts() Parts {
	return Parts{Declares: s.Result, Target: s.Target, Values: present(&s.Value, &s.Expected)}
}

// Parts implements Stmt.
func (s *Collective) Parts() Parts {
	return Parts{Declares: s.Result, Values: present(&s.Value, &s.Lane, &s.Guard)}
}
