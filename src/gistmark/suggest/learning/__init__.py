"""Methods that learn from marks or SCU labels. Applying what they learnt needs no scikit-learn."""
