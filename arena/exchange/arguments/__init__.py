"""What Kialo, Argdown and AIF share."""
