"""Write everything that is derived from the operations' declarations: python -m tools.generate"""
