"""How well each player does on rated deals, on a scale that the house's bots hold fixed."""
