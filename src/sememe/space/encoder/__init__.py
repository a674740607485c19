"""Pretrained BERT and XLM-R encoders, run in 8-bit integers with no PyTorch."""
