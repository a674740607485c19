"""Training spaces: kernels, the joint objective, retrofitting and mapping."""
