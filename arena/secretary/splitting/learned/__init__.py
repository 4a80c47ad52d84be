"""The learned model of where people cut. It only ever proposes: the rules decide what may be cut."""
