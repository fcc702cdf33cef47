"""What a request passes through: middleware, error pages and the API's root."""
